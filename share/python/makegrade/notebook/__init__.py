"""Notebooks. kernel, outputs and watchdog run in the student's process, the rest in the checker."""
