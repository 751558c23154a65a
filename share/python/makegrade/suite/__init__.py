"""grade-pytest's side in Python: real pytest in the checker, student code behind student().

    rounds      runs pytest, again after each crash, and reports to bin/grade-pytest.c
    fork        the process of one round
    budget      how long a test may last
    plugin      lists the tests and judges each
    marks       what gradescope-utils' decorators say about a test
    skips       which tests their author has switched off
    sides       which files and module names are the lab's, and which the student's
    imports     gives the tests the student's modules, and never runs them here
    counting    lists the tests of a file that student code keeps from loading
    census      keeps student code from deciding how many tests there are
    programs    runs the programs that tests start as student code
    paths       where the tests' file names lead
"""
