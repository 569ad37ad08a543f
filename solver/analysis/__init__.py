"""Why a level is as hard as it is."""
