# Run `kedro package` first. The image takes the options of `kedro run`.
FROM python:3.15-slim

RUN --mount=target=/source \
    pip install --no-cache-dir --constraint /source/constraints.txt /source/dist/*.whl

RUN useradd --create-home flows
USER flows
WORKDIR /home/flows
COPY dist/conf-dataprep_flows.tar.gz conf.tar.gz

ENV DATAPREP_LOG_FORMAT=json
ENTRYPOINT ["python", "-m", "dataprep_flows", "--conf-source", "conf.tar.gz"]
