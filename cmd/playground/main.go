// Playground builds gimbal's playground, a set of static files, and serves it on loopback.
// With -o it writes the files to a folder instead. Run it within a clone; it needs npm as well as Go.
package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

func main() {
	folder := flag.String("o", "", "write the files to this `folder`, and serve nothing")
	port := flag.Int("port", 8080, "the loopback port to serve on; 0 takes any that is free")
	flag.Parse()
	if err := run(*folder, *port); err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(2)
	}
}

func run(folder string, port int) error {
	switch {
	case flag.NArg() > 0:
		return errors.New("it takes no arguments; to write the files to a folder, use -o")
	case folder == "":
		return serve(port)
	}
	if err := mayWrite(folder); err != nil {
		return err
	}
	files, err := build()
	if err != nil {
		return err
	}
	return files.write(folder)
}

func serve(port int) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with -port", err)
	}
	defer listener.Close()
	files, err := build()
	if err != nil {
		return err
	}
	fmt.Printf("The playground is at http://%s/\n", listener.Addr())
	return (&http.Server{Handler: files, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
