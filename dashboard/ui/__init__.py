"""The parts that pages are made of. Each draws itself live and for the offline report."""
