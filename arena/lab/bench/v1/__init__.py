"""The files of the protocol `arena/v1`: its seed battery, and the config that plays its slate."""
