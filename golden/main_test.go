package golden

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// sharedFolder lasts for all the tests.
var sharedFolder string

func TestMain(m *testing.M) {
	var err error
	if sharedFolder, err = os.MkdirTemp("", "gimbal-golden-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedFolder)
	m.Run()
}

var builtGimbal = sync.OnceValues(func() (string, error) {
	path := filepath.Join(sharedFolder, "gimbal.exe")
	if log, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../cmd/gimbal").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, log)
	}
	return path, nil
})

func buildGimbal(t testing.TB) string {
	path, err := builtGimbal()
	if err != nil {
		t.Fatal(err)
	}
	return path
}
