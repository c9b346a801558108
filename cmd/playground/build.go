package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const ownPackage = "github.com/gimbal-lua/gimbal/cmd/playground"

// build compiles the engine with Go, and the page with the packages that npm installs.
func build() (site, error) {
	if _, err := exec.LookPath("npm"); err != nil {
		return nil, errors.New("building the page needs npm, which comes with Node.js 20 or later")
	}
	source, err := askGo("list", "-f", "{{.Dir}}", ownPackage)
	if err != nil {
		return nil, fmt.Errorf("run this within a clone of gimbal: %w", err)
	}
	web := filepath.Join(source, "web")
	files := site{}
	if err := files.addPage(web); err != nil {
		return nil, err
	}
	if err := files.addEngine(source); err != nil {
		return nil, err
	}
	return files, files.addLicences(web)
}

func (s site) addPage(web string) error {
	if !isInstalled(web) {
		fmt.Fprintln(os.Stderr, "Installing the page's packages with npm")
		if err := command(web, "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund").Run(); err != nil {
			return fmt.Errorf("npm ci: %w", err)
		}
	}
	// npm's shell on Windows would split a full path that holds a space.
	bundles := filepath.Join("node_modules", ".bundles")
	if err := command(web, "npm", "run", "--silent", "bundle", "--", "--outdir="+bundles).Run(); err != nil {
		return fmt.Errorf("npm run bundle: %w", err)
	}
	return errors.Join(s.addFolder(filepath.Join(web, "static")), s.addFolder(filepath.Join(web, bundles)))
}

// isInstalled reports whether npm finds the versions that package.json asks for.
func isInstalled(web string) bool {
	list := exec.Command("npm", "ls", "--omit=dev")
	list.Dir = web
	return list.Run() == nil
}

func (s site) addFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if s[entry.Name()], err = os.ReadFile(filepath.Join(folder, entry.Name())); err != nil {
			break
		}
	}
	return err
}

// addEngine compresses the engine itself, since many static hosts would send all its megabytes as they are.
func (s site) addEngine(source string) error {
	fmt.Fprintln(os.Stderr, "Compiling gimbal to WebAssembly")
	scratch, err := os.MkdirTemp("", "gimbal-playground")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "engine.wasm")
	compile := command(source, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./internal/engine")
	compile.Env = append(compile.Environ(), "GOOS=js", "GOARCH=wasm")
	if err := compile.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}
	engine, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(engine) // a buffer takes everything
	_ = packer.Close()
	// Not .gz, which some hosts mark as an encoding that the browser is to undo.
	s["engine.bin"] = packed.Bytes()

	goroot, err := askGo("env", "GOROOT")
	if err == nil {
		s["wasm_exec.js"], err = os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	}
	return err
}

// addLicences gathers the notices of the npm packages in the bundles.
func (s site) addLicences(web string) error {
	var lock struct {
		Packages map[string]struct{ Dev bool }
	}
	data, err := os.ReadFile(filepath.Join(web, "package-lock.json"))
	if err == nil {
		err = json.Unmarshal(data, &lock)
	}
	var notices []byte
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		if text, err := os.ReadFile(filepath.Join(web, folder, "LICENSE")); err == nil && !lock.Packages[folder].Dev {
			notices = fmt.Appendf(notices, "== %s\n\n%s\n\n", strings.TrimPrefix(folder, "node_modules/"), text)
		}
	}
	s["licences.txt"] = notices
	return err
}

func command(folder, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, os.Stderr, os.Stderr
	return cmd
}

func askGo(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}
