STEPS    = clock schedule
PACKAGES = python3-pytest

pytest = $(PYTHON) -m pytest -q --tb=short -p no:cacheprovider
graded = --trust-report report.xml -- $(pytest) --junitxml=report.xml

clock.title          = Times of day
clock.description    = Run the tests of clock.py
clock.points         = 8
clock.starts_from    = clock.py
clock.consumes       = support/test_clock.py
clock.evaluate       = grade-import --expect 8 $(graded) support/test_clock.py
clock.try            = $(pytest) support/test_clock.py

schedule.title       = Finding a free slot
schedule.description = Run the tests of schedule.py
schedule.points      = 12
schedule.starts_from = schedule.py
schedule.consumes    = support/test_schedule.py
schedule.evaluate    = grade-import --weights checks/weights.txt $(graded) support/test_schedule.py
schedule.try         = $(pytest) support/test_schedule.py

include ../../mk/lab.mk
