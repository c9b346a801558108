package main

import (
	"fmt"
	"math"
)

type matrix [][]float64

func zeros(rows, cols int) matrix {
	m, cells := make(matrix, rows), make([]float64, rows*cols)
	for i := range m {
		m[i] = cells[i*cols : (i+1)*cols]
	}
	return m
}

func diagonal(n int, value float64) matrix {
	m := zeros(n, n)
	for i := range m {
		m[i][i] = value
	}
	return m
}

func (a matrix) times(b matrix) matrix {
	m := zeros(len(a), len(b[0]))
	for i, row := range a {
		for j := range m[i] {
			sum := 0.0
			for k, value := range row {
				sum += value * b[k][j]
			}
			m[i][j] = sum
		}
	}
	return m
}

func (a matrix) plus(b matrix, weight float64) matrix {
	m := zeros(len(a), len(a[0]))
	for i, row := range a {
		for j, value := range row {
			m[i][j] = value + b[i][j]*weight
		}
	}
	return m
}

func (a matrix) transposed() matrix {
	m := zeros(len(a[0]), len(a))
	for i, row := range a {
		for j, value := range row {
			m[j][i] = value
		}
	}
	return m
}

func invert2(m matrix) matrix {
	det := m[0][0]*m[1][1] - m[0][1]*m[1][0]
	return matrix{{m[1][1] / det, -m[0][1] / det}, {-m[1][0] / det, m[0][0] / det}}
}

func kalman(steps int64) {
	const dt = 0.05
	seed = 9001
	f := matrix{{1, 0, dt, 0}, {0, 1, 0, dt}, {0, 0, 1, 0}, {0, 0, 0, 1}}
	h := matrix{{1, 0, 0, 0}, {0, 1, 0, 0}}
	q, r, identity := diagonal(4, 0.01), diagonal(2, 0.8), diagonal(4, 1)
	state, p := zeros(4, 1), diagonal(4, 100)
	miss := 0.0
	for step := int64(1); step <= steps; step++ {
		t := float64(step) * dt
		x, y := 80*math.Sin(t*0.11), 50*math.Cos(t*0.07)
		state = f.times(state)
		p = f.times(p).times(f.transposed()).plus(q, 1)
		if step%9 != 0 {
			residual := matrix{{x + (random()-0.5)*3}, {y + (random()-0.5)*3}}.plus(h.times(state), -1)
			pht := p.times(h.transposed())
			gain := pht.times(invert2(h.times(pht).plus(r, 1)))
			state = state.plus(gain.times(residual), 1)
			p = identity.plus(gain.times(h), -1).times(p)
		}
		miss += math.Sqrt(sq(state[0][0]-x) + sq(state[1][0]-y))
	}
	fmt.Printf("miss %.6e variance %.6e\n", miss/float64(steps), p[0][0])
	fmt.Printf("state %.6e %.6e %.6e %.6e\n", state[0][0], state[1][0], state[2][0], state[3][0])
}
