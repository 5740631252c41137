"""The papers themselves: importing, exporting, duplicates, sources, saved searches and the trash."""
