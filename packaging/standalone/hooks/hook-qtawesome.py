"""Takes the place of PyInstaller's own hook, which would bundle eleven fonts that are not used."""
