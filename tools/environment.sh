# Sourced by run_local.sh, run_tests.sh and .ci/run, with $root set to the checkout.

# Sets $uv to the uv on the PATH, or else to a copy that pip installs in $root/.venv-uv.
find_uv() {
    uv=$(command -v uv) && return
    uv=$root/.venv-uv/bin/uv
    [[ -x $uv ]] && return
    echo "Installing uv in $root/.venv-uv" >&2
    # Run from /: inside the checkout, a pyenv shim fails unless pyenv has .python-version's release.
    (cd / && python3 -m pip install --quiet --root-user-action=ignore --only-binary=:all: \
        --upgrade --target "$root/.venv-uv" uv >&2) || {
        echo "Error: cannot install uv with python3 -m pip. Install it as described at" \
            "https://docs.astral.sh/uv/, and run again." >&2
        exit 1
    }
}

# Creates the virtual environment $1 with the Python of .python-version, which uv downloads if the
# machine lacks it. The environment includes pip, for spaCy's models and Flink's jars.
create_environment() {
    find_uv
    "$uv" venv --quiet --clear --seed --no-project --python "$(< "$root/.python-version")" "$1"
}

# Installs the requirements $2... in the environment $1, from wheels only, with their bytecode.
install_packages() {
    find_uv
    "$uv" pip install --quiet --only-binary=:all: --compile-bytecode --python "$1" "${@:2}"
}

# Installs the checkout in $root/.venv, with the extras in $1, unless that is up to date.
prepare_environment() {
    local environment=$root/.venv
    local installed_project=$environment/installed${1:+-$1}
    if [[ $("$environment/bin/python" --version 2>&1) != "Python $(< "$root/.python-version")."* ]]
    then
        create_environment "$environment"
    fi
    if ! cmp -s "$root/pyproject.toml" "$installed_project"; then
        echo "Installing verbclasses and its libraries in $environment" >&2
        (cd "$root" && install_packages "$environment" --editable ".${1:+[$1]}")
        cp "$root/pyproject.toml" "$installed_project"
    fi
}
