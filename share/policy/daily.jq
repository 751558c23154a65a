# Lets DAILY_LIMIT submissions count in any 24 hours. Past that, the previous results stand as they
# were. Gradescope passes on only the latest results, so the times of the attempts that counted
# travel in their extra_data.
include "time";

# Neither an upload that was refused nor a run that the lab broke uses up an attempt.
def is_free:
  [.tests[]? | .extra_data.status? // empty] as $statuses
  | (.tests | length) == 0
    or any($statuses[]; . == "error")
    or (($statuses | length) > 0 and all($statuses[]; . == "not_run"));

def waiting_time: (. / 60 | ceil) as $minutes | "\($minutes / 60 | floor) h \($minutes % 60) min";

def say($message): .output = ([$message, (.output // empty)] | join("\n"));

($metadata.created_at | epoch) as $now
| ($settings.DAILY_LIMIT | floor) as $limit
| ($metadata.previous_submissions // [] | sort_by(.submission_time | epoch)) as $previous
| (($previous[-1].results | objects) // {}) as $standing
| (
    $standing.extra_data.attempts
    # With the state lost, or the limit new, every earlier run counts that Gradescope saw finish.
    // ($previous
        | (if $standing | is_free then .[:-1] else . end)
        | map(select(.autograder_error | not) | .submission_time))
    | map(select($now - epoch < 86400))
  ) as $attempts
| if ($attempts | length) >= $limit and ($standing | is_free | not) then
    ($standing.extra_data.standing_output // $standing.output // "") as $output
    | $standing
    | .output = (if $output == "" then null else $output end)
    | .output_format = "text"
    | .extra_data += {attempts: $attempts, standing_output: $output}
    | say("This submission was not graded: the limit is \($limit) in 24 hours. Your previous result"
          + " stands, and is shown here. You can submit again in "
          + (($attempts[-$limit] | epoch) + 86400 - $now | waiting_time) + ".")
  elif is_free then
    .extra_data.attempts = $attempts
    | say("This submission does not count towards your limit of \($limit) in 24 hours.")
  else
    .extra_data += {attempts: ($attempts + [$metadata.created_at]), standing_output: (.output // "")}
    | say("This is submission \(($attempts | length) + 1) of the \($limit) allowed in 24 hours.")
  end
