# Seconds since 1970 for an ISO 8601 time with an offset, as Gradescope writes them. It is done by
# arithmetic because jq 1.6's own dates take no offset and can be an hour out in summer.
def epoch:
  . as $text
  | [ strings
      | capture("^(?<y>\\d{4})-(?<m>\\d\\d)-(?<d>\\d\\d)[T ](?<H>\\d\\d):(?<M>\\d\\d)(:(?<S>\\d\\d(\\.\\d+)?))? ?(Z|(?<sign>[-+])(?<oh>\\d\\d):?(?<om>\\d\\d)?)$") ]
  | first // error("\($text | tojson) is not a time with an offset, such as 2030-01-31T23:59:00-08:00")
  | (if .sign == "-" then -1 else 1 end) as $sign
  | del(.sign)
  | map_values((. // "0") | tonumber)
  | (if .m > 2 then [.y, .m - 3] else [.y - 1, .m + 9] end) as [$year, $month]
  | (365 * $year + ($year / 4 | floor) - ($year / 100 | floor) + ($year / 400 | floor)
     + ((153 * $month + 2) / 5 | floor) + .d - 719469) as $days
  | $days * 86400 + (.H - $sign * .oh) * 3600 + (.M - $sign * .om) * 60 + .S;

# The deadline, in those seconds, given the metadata: a group's latest personal one. Null if none.
def due:
  .assignment.due_date as $common
  | [(.users // [])[] | .assignment.due_date // $common]
  | (if length == 0 then [$common] else . end)
  | map(values | epoch)
  | max;
