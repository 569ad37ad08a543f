"""The bare editor that features plug into: documents, jobs and the workbench."""
