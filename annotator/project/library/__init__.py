"""The papers themselves: importing, finding, merging and exporting them."""
