# Reads parts.txt, then an LCOV trace. Prints each part's share of branches taken, and fails if one is too low.
BEGIN { least = 95 }

NR == FNR {
  if ($1 !~ /^#/) {
    name[++parts] = $1
    pattern[parts] = "/src/(" $2 ")"
  }
  next
}

/^SF:/ {
  file = $0
  sub(/.*\//, "", file)
  for (part = parts; part > 0 && $0 !~ pattern[part]; --part) {}
}

# BRDA:line,block,branch,count
/^BRDA:/ && part > 0 {
  split(substr($0, 6), branch, ",")
  ++all[part]
  if (branch[4] + 0 > 0) ++taken[part]
  else missed[part] = missed[part] " " file ":" branch[1]
}

END {
  for (part = 1; part <= parts; ++part) {
    share = all[part] ? 100 * taken[part] / all[part] : 0
    printf "%-12s %4d of %4d branches, %5.1f%%\n", name[part], taken[part], all[part], share
    if (share <= least) {
      print "  not above " least "%; missed:" missed[part]
      status = 1
    }
  }
  exit status
}
