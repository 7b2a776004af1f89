"""What a result shows, apart from any format, and one renderer for each format."""
