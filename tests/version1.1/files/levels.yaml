puzzle: blocks
name: "Jam, with a wall"
rules: {metric: line, rails: true, hero: A}
start: "#.bc/AAbc/..../dd.e"
goal: ..../..AA/..../....
solve: {time: 30s}
meta: {author: Ada, difficulty: {positions: 9}}
---
puzzle: blocks
name: Gates
start: "*a./.a./#-#"
goal: .../.../.*.
---
puzzle: blocks
name: A hidden gate
start: "#a#/.../*.."
goal: "#-#/.../..*"
---
puzzle: fifteen
start: 1 2 3/4 5 6/. 7 8
---
puzzle: fifteen
name: Odd
start: 2 1/3 .
