import subprocess
import sys


def test_schemathesis_finds_no_fault(served, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [
        f"{sys.prefix}/bin/schemathesis",
        "run",
        f"{served.url('serve')}/openapi.json",
        "--checks",
        checks,
        "--seed",
        "1",
    ]
    run = subprocess.run(
        [*command, "--max-examples", "20", "--phases", "fuzzing,coverage", "--exclude-path", "/sample"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-4000:]
