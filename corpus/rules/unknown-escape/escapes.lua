-- dialect: 5.1
print("C:\games") -- want: unknown-escape warning
print("a\/b") -- want: unknown-escape hint
print("C:\\games\n", [[C:\games]])
