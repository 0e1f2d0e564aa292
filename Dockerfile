FROM python:3.14-slim-bookworm AS build
# The index of PyTorch's CPU builds. Pip's usual index has a build with several GB of CUDA in it.
ARG TORCH_INDEX
ENV PATH=/opt/clozewise/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /source

# The dependencies come first, so that a change to the code does not download them again.
COPY pyproject.toml ./
RUN python -m venv /opt/clozewise \
    && python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > requirements.txt \
    && pip install --no-deps --index-url "${TORCH_INDEX:?see docs/operators.md}" "$(grep ^torch requirements.txt)" \
    && pip install --requirement requirements.txt
COPY . .
RUN pip install --no-deps .

FROM python:3.14-slim-bookworm
# curl is for the health checks. A new volume takes its owner from the folder that it covers.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 clozewise \
    && install -d -o clozewise -g clozewise -m 700 /data /models
COPY --from=build /opt/clozewise /opt/clozewise
ENV PATH=/opt/clozewise/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    CLOZEWISE_DATA=/data \
    CLOZEWISE_CACHE=/models/clozewise \
    HF_HOME=/models/huggingface
USER 1000
WORKDIR /home/clozewise
VOLUME ["/data", "/models"]
EXPOSE 8000
CMD ["clozewise", "start", "--lan"]
