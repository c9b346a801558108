actions = {
  "close" = { -- want: syntax
    label = "Close",
  },
  "skip" = {
    label = "Skip",
  },
  "deal" = {
    label = "Deal",
  },
}
