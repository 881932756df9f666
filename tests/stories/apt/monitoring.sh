#!/bin/bash
# apt status --strict and --prometheus.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
/usr/bin/python3 -c 'import prometheus_client' 2>/dev/null || skip 'python3-prometheus-client is not installed'

# metrics STATUS [OPTION...]: leaves them on standard output as JSON, as the library of Prometheus reads them.
metrics() {
  fails "$1" apt status --prometheus "${@:2}"
  /usr/bin/python3 -c '
import json, sys
from prometheus_client.parser import text_string_to_metric_families as read
print(json.dumps([dict(s.labels, name=s.name, value=int(s.value)) for f in read(sys.stdin.read()) for s in f.samples]))
' <"$stdout" >metrics.json
  mv metrics.json "$stdout"
}
gauge_is() { json_is "map(select(.name == \"spxsign_apt_$1\") | .value) | add" "$2"; }
states_are() { json_is 'map(select(.state and .value == 1) | .state) | sort | join(" ")' "$1"; }

publish 1.0
enrolled_client
updates_to 1.0
succeeds apt status --strict
metrics 0 --strict
gauge_is ok 1
gauge_is require_all 0
gauge_is source_release_timestamp_seconds "$last_date"
gauge_is source_grace_deadline_timestamp_seconds null
json_is '(.[] | select(.name | test("expiry")).value) - now | . / 86400 | round' 60
states_are protected
fails 2 apt status --prometheus --json

forge
update_refused altered
metrics 3
gauge_is ok 0
states_are held
enrol "$mirror" --grace 1h
updates_to 1.0
metrics 0
gauge_is source_lagging 1
enrol "$mirror" --report-only
updates_to 666
metrics 0
gauge_is source_would_refuse 1
states_are report-only

# A source that is not enrolled, with a password and with a name that could end its label.
publish 2.0
enrolled_client
printf '%s\n' 'Types: deb' "URIs: http://reader:s3cret@127.0.0.1:$port/other" 'Suites: a"}\n' 'Components: main' \
  >"$root/etc/apt/sources.list.d/odd.sources"
succeeds apt status
refuses 3 unsigned apt status --strict
metrics 3 --strict
stdout_lacks s3cret
states_are 'pending unprotected'
json_is '.[] | select(.state == "unprotected" and .value == 1) | .suite' 'a"}\n'
