"""The reader, in which the current paper is read and corrected."""
