"""Work on threads, with results delivered on the UI thread."""

from tilewright.editor.jobs.job import Job, JobWatch
from tilewright.editor.jobs.runner import Jobs, Latest

__all__ = ["Job", "JobWatch", "Jobs", "Latest"]
