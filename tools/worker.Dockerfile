# A worker image for Dataflow, or for Flink with Docker. NOT BUILT OR TESTED by this project.
# From the checkout:  docker build --file tools/worker.Dockerfile --tag IMAGE .
# Python's minor version must be that of the machine that submits the job.
FROM apache/beam_python3.14_sdk:2.79.0

COPY LICENSE NOTICE README.md pyproject.toml setup.py /opt/verbclasses/
COPY clustering /opt/verbclasses/clustering
COPY pipeline /opt/verbclasses/pipeline
COPY transforms /opt/verbclasses/transforms
COPY verbclasses /opt/verbclasses/verbclasses
RUN pip install --no-cache-dir "/opt/verbclasses[aws,gcp,parse]" && python -m spacy download en_core_web_sm

ENV OPENBLAS_NUM_THREADS=1
# The base image's entry point starts Beam's worker, and must stay.
