"""A station's archive under the chosen period and label. The slow reading is done once."""

import functools

import numpy as np

from core.cache import remembered
from core.observations import series
from core.observations.station import Station
from core.seabreeze import labels, record, wind
from core.seabreeze.archive import Archive
from core.seabreeze.parameters import DayParameters, LabelParameters
from core.seabreeze.windows import Windows


@remembered
def _calendar(station: Station) -> record.Calendar:
    return record.read_calendar(station)


@remembered
def _record(station: Station, cadence: int) -> record.Record:
    return record.read_record(station, _calendar(station).dates, cadence)


def archive(station: Station, parameters: DayParameters) -> Archive:
    """The station's dates and labels."""
    return Archive(
        _calendar(station),
        functools.partial(_record, station),
        parameters.years,
        record.study_months(station, parameters),
        record.sector(station, parameters),
        parameters.only(LabelParameters),
    )


@remembered
def onsets(station: Station, cadence: int, sector: wind.Sector) -> np.ndarray:
    """By date, the civil time (datetime64[s]) when lasting onshore wind set in; NaT for never."""
    reports = series.at_cadence(station.observations, cadence)
    clock = Windows(series.seconds(reports), _calendar(station).dates, record.timezone(station))
    return labels.onsets(reports, clock, sector)
