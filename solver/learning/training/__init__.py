"""The learners, and the loop that runs one in a process of its own. All of torch is here."""
