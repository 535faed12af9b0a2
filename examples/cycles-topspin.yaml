# T moves all twenty counters along the oval, and S turns four of them round.
# For a full scramble: slidengine generate --like cycles-topspin.yaml
puzzle: cycles
name: TopSpin
rules:
  moves:
    T: (1 2 3 4 5 6 7 8 9 18 27 26 25 24 23 22 21 20 19 10)
    S: (4 7)(5 6)
start: |2
  12 13 14 17  3 20 15 16 19
  11  #  #  #  #  #  #  # 18
  10  9  8  4  5  2  1  6  7
goal: |2
   1  2  3  4  5  6  7  8  9
  20  #  #  #  #  #  #  # 10
  19 18 17 16 15 14 13 12 11
expect: {length: 15}
