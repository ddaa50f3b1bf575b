paths:
  "**/specpanel.yml":
    ignore:
      # actionlint 1.7.12 is older than `uses: $/`.
      - 'specifying action "\$/.*" in invalid format'
