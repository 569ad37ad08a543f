"""Work on threads, with results delivered on the UI thread."""

from tilewright.editor.frame.jobs.job import Job, JobWatch
from tilewright.editor.frame.jobs.runner import Jobs, Latest

__all__ = ["Job", "JobWatch", "Jobs", "Latest"]
