package main

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSiteReplacesOnlyAnEarlierOne(t *testing.T) {
	files := site{}
	if err := files.addFolder(filepath.Join("web", "static")); err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(t.TempDir(), "new", "site")
	for _, state := range []string{"missing", "written"} {
		if err := mayWrite(folder); err != nil {
			t.Errorf("a folder that is %s: %v", state, err)
		}
		if err := files.write(folder); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, pageName), []byte("<h1>My boats</h1>"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := mayWrite(folder); err == nil || !strings.Contains(err.Error(), "no earlier playground") {
		t.Errorf("a folder with another page gives %v", err)
	}
}

func TestSiteServesItsFilesAlone(t *testing.T) {
	files := site{pageName: []byte("page"), "main.js": []byte("code")}
	for path, want := range map[string]string{"/": "page", "/main.js": "code", "/main.go": "404 page not found\n"} {
		response := httptest.NewRecorder()
		if files.ServeHTTP(response, httptest.NewRequest("GET", path, nil)); response.Body.String() != want {
			t.Errorf("%s gives %q, want %q", path, response.Body, want)
		}
	}
}
