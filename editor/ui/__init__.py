"""What the windows are drawn with. Nothing here knows a document or a feature."""
