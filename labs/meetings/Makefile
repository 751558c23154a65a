STEPS    = clock schedule
PACKAGES = python3-pytest

# For `make try-STEP`, which runs in work/.
pytest = $(PYTHON) -m pytest -q --tb=short -p no:cacheprovider

clock.title          = Times of day
clock.description    = Run the tests of clock.py
clock.points         = 8
clock.starts_from    = clock.py
clock.evaluate       = grade-pytest support/test_clock.py
clock.try            = $(pytest) ../support/test_clock.py

schedule.title       = Finding a free slot
schedule.description = Run the tests of schedule.py
schedule.points      = 12
schedule.starts_from = schedule.py
schedule.evaluate    = grade-pytest --weights checks/weights.txt support/test_schedule.py
schedule.try         = $(pytest) ../support/test_schedule.py

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
