site_name: cribscore
site_description: Fast, exact cribbage scoring for Python, with three games for bots to play
strict: true
use_directory_urls: false # so that the built site also opens from a folder
exclude_docs: "*.py"

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    primary: teal

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs/griffe_extension.py]
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_attribute_values: false
            show_labels: false
            show_root_full_path: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
            docstring_section_style: list

nav:
  - Start here: index.md
  - Installing: install.md
  - Scoring:
      - Counting hands: scoring.md
      - Odds and discards: odds.md
      - Data frames and arrays: arrays.md
  - Games:
      - Boardless Cribbage: boardless.md
      - Cribb Eliminator: eliminator.md
      - Classic cribbage: classic.md
      - Run a game from code: protocol.md
      - The story of a game: events.md
      - In a web app: web.md
      - Dictionaries: dicts.md
      - Saved games: saved-games.md
      - A game of your own: own-game.md
  - Bots:
      - Write a bot: bots.md
      - Matches: matches.md
      - Advice, reasons and review: review.md
      - Learning and search tools: learning.md
      - The Boardless expert: experts/boardless.md
      - The Eliminator expert: experts/eliminator.md
      - The classic expert: experts/classic.md
      - Three or four players: experts/three-or-four.md
  - Commands:
      - All commands: commands/index.md
      - score: commands/score.md
      - Hand files: commands/hand-files.md
      - discard: commands/discard.md
      - peg: commands/peg.md
      - play: commands/play.md
      - review: commands/review.md
      - count: commands/count.md
      - solve: commands/solve.md
      - match: commands/match.md
  - Reference:
      - What is public: api.md
      - cribscore: reference/cribscore.md
      - boardless: reference/boardless.md
      - eliminator: reference/eliminator.md
      - classic: reference/classic.md
      - bots: reference/bots.md
      - advice: reference/advice.md
      - arena: reference/arena.md
      - batch: reference/batch.md
      - encoding: reference/encoding.md
      - vector: reference/vector.md
      - adapters: reference/adapters.md
  - Project:
      - Performance: performance.md
      - Development: development.md
