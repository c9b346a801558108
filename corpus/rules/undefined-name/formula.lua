-- profile: stormworks
-- The text of a function block, kept in a file.
math.max(abs(1), 0.2) -- want: undefined-name hint
