"""Boots Debian's own kernel under QEMU, and runs shell scripts in it."""
import os
import select
import shutil
import subprocess
from pathlib import Path

from support.harness import ROOT, need, run

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ringside"
MODULES = ["virtio_pci", "virtio_console", "9pnet_virtio", "9p"]
MACHINES = {
    # Two packages of two cores of two threads, in two NUMA nodes.
    "amd64": ("qemu-system-x86_64", "ttyS0", [
        "-cpu", "Nehalem", "-smp", "8,sockets=2,cores=2,threads=2",
        "-object", "memory-backend-ram,id=m0,size=1G", "-numa", "node,cpus=0-3,memdev=m0",
        "-object", "memory-backend-ram,id=m1,size=1G", "-numa", "node,cpus=4-7,memdev=m1"]),
    "arm64": ("qemu-system-aarch64", "ttyAMA0", [
        "-machine", "virt", "-cpu", "max,pauth-impdef=on,sve=off,pmu=off", "-smp", "2"]),
}


def fetch_kernel(architecture):
    """The folder that holds the kernel, its modules and busybox."""
    folder = CACHE / f"boot-{architecture}"
    run(ROOT / "tools/unpack-packages", folder, architecture, "bookworm", "alone",
        f"linux-image-{architecture}", "busybox-static", timeout=900)
    return folder


def modules_in_load_order(boot):
    files = {path.stem: path for path in (boot / "lib/modules").rglob("*.ko")}
    ordered = []

    def add(name):
        if name in files and files[name] not in ordered:
            depends = files[name].read_bytes().split(b"depends=")[1].split(b"\0")[0]
            for other in depends.decode().split(","):
                add(other)
            ordered.append(files[name])

    for name in MODULES:
        add(name)
    return ordered


def make_initramfs(boot, folder):
    tree = folder / "initramfs"
    (tree / "bin").mkdir(parents=True)
    (tree / "modules").mkdir()
    shutil.copy(boot / "bin/busybox", tree / "bin")
    shutil.copy(ROOT / "tests/vm/init", tree)
    for index, module in enumerate(modules_in_load_order(boot)):
        shutil.copy(module, tree / "modules" / f"{index:02}-{module.name}")
    names = "\n".join(str(path.relative_to(tree)) for path in sorted(tree.rglob("*")))
    run(need("cpio"), "-o", "-H", "newc", "-O", folder / "initramfs.cpio", cwd=tree, input=names)
    return folder / "initramfs.cpio"


class Guest:
    """`root`, `build` and `programs` are seen read-only. The last two are on the PATH."""

    def __init__(self, architecture, folder, root, build, programs):
        qemu, console, machine = MACHINES[architecture]
        boot = fetch_kernel(architecture)
        self.exchange = folder / "exchange"
        self.exchange.mkdir()
        self.log = folder / "console.log"
        self.scripts = 0
        shares = []
        for tag, path in {"root": root, "build": build, "programs": programs,
                          "exchange": self.exchange}.items():
            access = "" if tag == "exchange" else ",readonly=on"
            shares += ["-virtfs", f"local,path={path},mount_tag={tag},security_model=none,"
                                  f"multidevs=remap{access}"]
        self.process = subprocess.Popen(
            [need(qemu), *machine, *shares, "-accel", "tcg", "-m", "2G", "-nodefaults",
             "-display", "none", "-no-reboot", "-serial", f"file:{self.log}",
             "-chardev", "stdio,id=commands", "-device", "virtio-serial-pci",
             "-device", "virtconsole,chardev=commands",
             "-kernel", next((boot / "boot").glob("vmlinuz-*")),
             "-initrd", make_initramfs(boot, folder),
             "-append", f"console={console} quiet panic=-1 mitigations=off cryptomgr.notests "
                        "no_timer_check"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def answer(self, timeout=600):
        ready, _, _ = select.select([self.process.stdout], [], [], timeout)
        line = self.process.stdout.readline().decode().strip() if ready else ""
        if not line:
            self.stop()
        assert line, f"the guest does not answer:\n{self.log.read_text(errors='replace')}"
        return line

    def __call__(self, script, status=0):
        """Runs `script` as root with `sh -e`, in a folder that any user may write."""
        self.scripts += 1
        name = self.exchange / str(self.scripts)
        name.with_suffix(".sh").write_text(f"mkdir -p -m 777 /tmp/work; cd /tmp/work\n{script}\n")
        self.process.stdin.write(f"{self.scripts}\n".encode())
        result = subprocess.CompletedProcess(script, int(self.answer()),
                                             name.with_suffix(".out").read_text(),
                                             name.with_suffix(".err").read_text())
        assert status in (None, result.returncode), \
            f"{script}\nexited with {result.returncode}:\n{result.stderr}"
        return result

    def fetch(self, name):
        """Copies a file out of the guest, and returns its path on the host."""
        self(f"cat {name} >/mnt/fetched")
        return (self.exchange / "fetched").rename(Path.cwd() / Path(name).name)

    def stop(self):
        self.process.kill()
        self.process.communicate()
