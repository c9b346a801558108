function dump(matrix) print(matrix[1]) end
function first(...) return (select(1, ...)) end -- want: unavailable-api
