# Two rings of twenty balls cross twice. Each move turns one of them clockwise.
# For a full scramble: slidengine generate --like cycles-hungarian-rings.yaml
puzzle: cycles
name: Hungarian rings
rules:
  moves:
    L: (1 2 3 4 5 6 15 24 33 42 51 50 49 48 47 46 37 28 19 10)
    R: (22 23 24 25 26 27 36 45 54 63 72 71 70 69 68 67 58 49 40 31)
start: |2
  y y y y y r # # #
  k # # # # r # # #
  y # # y k r r b r
  k # # k # k # # b
  k # # r # r # # b
  y r k b y r # # r
  # # # k # # # # b
  # # # k k b b b b
goal: |2
  r r r r r r # # #
  r # # # # r # # #
  r # # b b r b b b
  y # # b # y # # b
  y # # b # y # # b
  y y y k y y # # k
  # # # k # # # # k
  # # # k k k k k k
expect: {length: 13}
