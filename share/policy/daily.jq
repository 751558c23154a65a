# Lets DAILY_LIMIT submissions count in any 24 hours. Past that, the previous results stand as they
# were. Gradescope passes on only the latest results, so the times of the attempts that counted
# are stored in their extra_data, as is the last counted run's message ("standing_output").
include "time";

def statuses: [.tests[]? | .extra_data.status? // empty] - ["by_hand"];
def was_broken: any(statuses[]; . == "error");
def was_refused: (.tests | length) == 0 or (statuses | unique) == ["not_run"];

# A run with a broken step is free only this many times, since student code can often crash a
# checker on purpose and still see the other steps' scores.
def free_broken_runs: 3;

def waiting_time: (. / 60 | ceil) as $minutes | "\($minutes / 60 | floor) h \($minutes % 60) min";

def say($message): .output = ([$message, (.output // empty)] | join("\n"));

($metadata.created_at | epoch) as $now
| def recent: map(select($now - epoch < 86400));
  ($settings.DAILY_LIMIT | floor) as $limit
| ($metadata.previous_submissions // [] | sort_by(.submission_time | epoch)) as $previous
| (($previous[-1].results | objects) // {}) as $latest
# If no attempts were stored, as when the limit is new, each earlier run that scored counts as one.
| ($previous | map(select((.autograder_error | not) and (.score // 0 | tonumber) > 0))) as $scored
| ($latest.extra_data.attempts // ($scored | map(.submission_time)) | recent) as $attempts
| ($latest.extra_data.broken_runs // [] | recent) as $broken
| .extra_data += {attempts: $attempts, broken_runs: $broken}
| if ($attempts | length) >= $limit then
    (if $latest.extra_data.attempts or ($latest.score // 0) > 0 then $latest
     else
       ($scored[-1].score | tonumber) as $score
       | {score: $score, tests: [{name: "Previous result", score: $score}]}
     end)
    | (.extra_data.standing_output // .output // "") as $output
    | .output = (if $output == "" then null else $output end)
    | .output_format = "text"
    | .extra_data += {attempts: $attempts, standing_output: $output}
    | say("This submission was not graded: the limit is \($limit) in 24 hours. Your previous result"
          + " stands, and is shown here. You can submit again in "
          + (($attempts[-$limit] | epoch) + 86400 - $now | waiting_time) + ".")
  elif was_refused or (was_broken and (.score <= 0 or ($broken | length) < free_broken_runs)) then
    (if was_broken and .score > 0 then .extra_data.broken_runs += [$metadata.created_at] else . end)
    | say("This submission does not count towards your limit of \($limit) in 24 hours.")
  else
    .extra_data += {attempts: ($attempts + [$metadata.created_at]), standing_output: (.output // "")}
    | say("This is submission \(($attempts | length) + 1) of the \($limit) allowed in 24 hours.")
  end
