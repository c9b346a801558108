function half(x) return limit(x) / 2 end
