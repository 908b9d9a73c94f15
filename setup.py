"""Installs the four source folders under the one name `verbclasses`.

A top-level `pipeline` package would collide with users' own files. The symlinks in
`verbclasses/` show the same layout to static checkers and are not used for the build.
"""

from setuptools import find_packages, setup

MAPPED = {f"verbclasses.{folder}": folder for folder in ("pipeline", "transforms", "clustering")}

packages = find_packages(
    include=["verbclasses", "verbclasses.*"], exclude=[f"{name}*" for name in MAPPED]
)
for name, folder in MAPPED.items():
    packages += [name, *(f"{name}.{inner}" for inner in find_packages(folder))]

setup(
    packages=packages,
    package_dir={"verbclasses": "verbclasses", **MAPPED},
    package_data={
        "verbclasses": ["py.typed"],
        "verbclasses.core": ["data/*"],
        "verbclasses.page": ["assets/*"],
    },
    include_package_data=False,
)
