# Takes LATE_PENALTY percent of the earned score for each started day after the deadline and its
# LATE_GRACE minutes. The penalty is rounded down to a thousandth.
include "time";

def thousandths: . * 1000 | round;

# One row for each visibility, so that a row tells nothing of scores that are not shown yet.
def penalty_rows($days; $percent):
  [.tests[] | {visibility: (.visibility // "visible"), earned: (.score // 0 | thousandths)}]
  | group_by(.visibility)
  | map(
      ([map(.earned) | add, 0] | max) as $earned
      | {
          name: (if .[0].visibility == "visible" then "Late penalty"
                 else "Late penalty on steps shown later" end),
          score: ((0 - ($earned * $percent / 100 + 1e-6 | floor)) / 1000),
          max_score: 0,
          status: "failed",
          output: "\($days) day(s) late: \($percent)% of the \($earned / 1000) points earned.",
          output_format: "text",
          visibility: .[0].visibility
        })
  | sort_by(.visibility != "visible");

($metadata | due) as $due
| (if $due == null then 0
   else (($metadata.created_at | epoch) - $due - ($settings.LATE_GRACE // 0) * 60) / 86400 | ceil
   end) as $days
| if $days <= 0 or $settings.LATE_PENALTY == 0 then .
  else
    penalty_rows($days; [($days * $settings.LATE_PENALTY | thousandths) / 1000, 100] | min) as $rows
    | .tests += $rows
    | .score = ([.score, $rows[].score | thousandths] | add) / 1000
  end
