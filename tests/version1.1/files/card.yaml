puzzle: blocks
rules: {metric: line, rails: true, hero: A}
start: B.CC./B.DE./AADE./.FFF./GGHH.
goal: ...../...../...AA/...../.....
