package core

import (
	"math"
	"math/bits"
)

// This file has the 32-bit words of the libraries bit and bit32.

// Word converts a number to 32 bits as LuaJIT and Lua 5.2 do.
func Word(f float64) uint32 {
	// Adding 1.5 * 2^52 leaves the rounded integer in the low bits.
	return uint32(math.Float64bits(f + 0x1.8p52))
}

// LowWord returns the low 32 bits of an integer.
func LowWord(i int64) uint32 { return uint32(i) }

// Signed returns a word as LuaJIT's library gives it.
func Signed(word uint32) float64 { return float64(int32(word)) }

// SignedInt is Signed as an integer.
func SignedInt(word uint32) int64 { return int64(int32(word)) }

// WordLeft is bit.lshift.
func WordLeft(word, by uint32) uint32 { return word << (by & 31) }

// WordRight is bit.rshift.
func WordRight(word, by uint32) uint32 { return word >> (by & 31) }

// WordRightSigned is bit.arshift.
func WordRightSigned(word, by uint32) uint32 { return uint32(int32(word) >> (by & 31)) }

// RotateLeft is bit.rol.
func RotateLeft(word, by uint32) uint32 { return bits.RotateLeft32(word, int(by)) }

// RotateRight is bit.ror.
func RotateRight(word, by uint32) uint32 { return bits.RotateLeft32(word, -int(by)) }

// SwapBytes is bit.bswap.
func SwapBytes(word uint32) uint32 { return bits.ReverseBytes32(word) }
