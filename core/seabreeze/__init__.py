"""The sea-breeze paper: days, attributes, coefficients and the forecasting value."""
