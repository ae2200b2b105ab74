"""What the morning forecast depends on. No threshold of the paper's attributes or rules is in it."""

from core.seabreeze.parameters import DayParameters, IssueParameters


class ForecastParameters(IssueParameters, DayParameters):
    """The period, the label and the issue time."""
