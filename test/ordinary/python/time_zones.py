import time
from datetime import datetime
from zoneinfo import ZoneInfo

assert time.localtime(0)[:4] == (1970, 1, 1, 0)
assert datetime.fromtimestamp(0, ZoneInfo("America/New_York")).hour == 19
print("ok")
