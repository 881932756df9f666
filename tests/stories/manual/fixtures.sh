#!/bin/bash
# Every later version must open the files that the first one wrote. Add to tests/fixtures; never change it.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs /usr/bin/python3
cp -r "$project"/tests/fixtures/* .
exits 0 sha256sum --check --strict SHA256SUMS*
equal "$(find . -type f ! -name 'SHA256SUMS*' | wc -l)" "$(cat SHA256SUMS* | wc -l)"

# Every format that the program defines has a file here, which `inspect` knows.
mapfile -t ours < <(grep -rlaE '^(spxsign-|-----BEGIN SPXSIGN)')
succeeds inspect --json "${ours[@]}"
equal "$(jq -r .type "$stdout" | sort -u)" \
  "$({ grep -rhzoP 'Format \w+\{\s*"spxsign-\K[\w-]+' "$project/src" | tr '\0' '\n' && echo enrolment; } | sort -u)"
json_is 'map(.uris // empty)' '[["https://example.org/debian/"]]' --slurp
json_is 'map(.outputs // empty)' '[["cut.share-1.txt","cut.share-2.txt"]]' --slurp

# The vectors in the description are these files.
exits 0 /usr/bin/python3 - "$project"/docs/formats{,-log}.md <<'PYTHON'
import re, sys
vectors = re.findall(rb"(?s)```text (\S+)\n(.*?)```", b"".join(open(page, "rb").read() for page in sys.argv[1:]))
for name, shown in vectors:
    pattern = rb"(?s)" + rb".+".join(map(re.escape, re.split(rb"(?m)^ ?\.\.\.\n", shown)))
    assert re.fullmatch(pattern, open(name, "rb").read()), name
print(len(vectors))
PYTHON
equal "$(cat "$stdout")" 14

# The parameters that it gives are the program's.
rows=$(sed -n '/^| Set | .-q10/,/^$/ { /^| `/p }' "$project/docs/formats.md")
for hash in SHA2 SHAKE; do
  succeeds params show --json SPHINCS+-$hash-{128,192,256}{s,f}-q{10,20,30}
  json_is 'map(.parameters | "\(.h),\(.d),\(.a),\(.k)") | join(" ")' "$(cut -d'|' -f3- <<<"$rows" | tr -d ' ' | tr '|' ' ' | xargs)" --slurp
done

# Keys still open, and sign as they did.
export SOURCE_DATE_EPOCH=1767225600 PASSPHRASE='correct horse'
succeeds key uses --json example.key
json_is .uses 3
for key in example protected; do
  succeeds sign -k $key.key --counter example.key.uses --passphrase-env PASSPHRASE --deterministic -o again hello.txt
  same again hello.txt.spxsig
  [[ $key == protected ]] || stderr_lacks 'built again'
done
grep -qF "$(sha256sum <again | cut -c-64)" "$project/docs/formats.md" || fail 'the description has another digest'
succeeds sign -k default.key -o again hello.tar
head -c "$(stat -c %s again)" hello.tar.spxsig | same - again
for key in imported wide; do
  succeeds sign -k $key.key -o again hello.txt
  succeeds verify -p $key.pub -s again hello.txt
done

# Signatures: plain, armored, batched, with extensions, of a package, and two in one file.
succeeds verify -p example.pub hello.txt b.txt hello_1.0_all.deb
succeeds verify -p imported.pub --expect X-Build=7 extended.txt
succeeds verify -p default.pub hello.tar
succeeds verify -p wide.pub hello.tar
succeeds verify -p retired.pub retired.txt

# A keyring from its first fingerprint, its draft, a root's part, and a revocation.
succeeds trust add --json example.keyring --fingerprint cc75c88f1bde60828a5ab1493d9f3054dfbdfae101e643e4e9c1f5d2f3728acd
json_is .serial 4
grep -qF "$(jq -r .fingerprint "$stdout")" "$project/docs/formats.md" || fail 'the description has another fingerprint'
refuses 3 revoked verify retired.txt
succeeds trust update retired.revocation
refuses 3 revoked verify -p retired.pub retired.txt
succeeds keyring merge --json example.keyring root-2.part
json_is '[.serial, .published]' '[5,true]'

# Evidence beside a signature, under a keyring that has passed to format 2.
succeeds verify -p archive.keyring proven.txt

# A log's proof, a keyring that asks for it, and the policy as its publisher wrote it.
succeeds verify --json -p logged.keyring logged.txt
json_is .log '{"origin":"example.org/debian/log","index":2,"size":5}'
succeeds keyring set --json logged.keyring --log-policy logged.policy
json_is .changed false

# A log's folder, as a run left it that was killed while it added b.txt.
cp hello.txt.spxsig unlogged.spxsig
succeeds log add log --json -p example.pub unlogged.spxsig retired.revocation
json_is 'map(.entries)' '[[3],[]]' --slurp

# A release, judged at the time when it was new.
succeeds repo verify -p repository/dists/stable/Release.keyring --at 2026-01-02 repository
# One whose signature gives its path and its date, and a request for it.
succeeds repo verify -p default.pub --at 2027-01-01 --json undated
json_is '[.suite, .date]' '["stable/updates","2026-12-26T09:33:44Z"]'
succeeds request sign undated.request -k default.key -o undated.response --yes
stderr_has 'X-Paths: stable/updates'

# A store, to read and to write.
export SPXSIGN_STORE=$PWD/trust.db
succeeds trust list --json
json_is 'map([.name, .type, .state])' '[["default","key","trusted"],["example","keyring","trusted"]]' --slurp
succeeds verify hello.tar hello_1.0_all.deb
refuses 3 revoked verify -p retired.pub retired.txt
succeeds trust update example.keyring
succeeds trust log --json
json_is 'map(.action)' '["add","add","revoke","update"]' --slurp

# Its record of apt's releases, and an enrolment.
if command -v apt-config >/dev/null; then
  mkdir -p root/{etc/{apt/apt.conf.d,spxsign/sources.d},var/lib/{apt/lists,spxsign}}
  echo "Dir \"$PWD/root\";" >apt.conf
  echo 'deb spx+https://example.org/debian stable main' >root/etc/apt/sources.list
  cp example.enrolment root/etc/spxsign/sources.d
  cp trust.db root/var/lib/spxsign
  cp repository/dists/stable/Release root/var/lib/apt/lists/example.org_debian_dists_stable_Release
  APT_CONFIG=$PWD/apt.conf succeeds apt enable https://example.org/debian --trust example --origin Example
  same example.enrolment root/etc/spxsign/sources.d/*
  APT_CONFIG=$PWD/apt.conf succeeds apt status --json
  json_is '[.state, .date]' '["protected","2026-01-01T00:00:00Z"]'
  APT_CONFIG=$PWD/apt.conf succeeds apt history --json
  json_is '[.source, .suite, .log]' '["example.org/debian","stable",null]'
  cp logged.db root/var/lib/spxsign/trust.db
  APT_CONFIG=$PWD/apt.conf succeeds apt history --json
  json_is '[.suite, .log.origin]' '["stable","example.org/debian/log"]'
fi

# A ceremony's shares and transcript, and a request from before and after its trip.
succeeds ceremony verify -p ceremony/offline.pub ceremony/offline.transcript.txt
succeeds request sign offline.request -p ceremony/offline.pub --share ceremony/offline.share-1.txt \
  --share ceremony/offline.share-2.txt -o again.response --yes
rm hello.txt.spxsig
succeeds request apply offline.response --pending pending -C .
succeeds verify -p ceremony/offline.pub hello.txt

# The journal of a ceremony that was killed after its shares were written.
succeeds ceremony new cut -a SLH-DSA-SHA2-128f --threshold 2 --shares 2 --sheets none -o unfinished --yes
stderr_has 'an earlier ceremony here did not finish'
absent unfinished/cut.unfinished
