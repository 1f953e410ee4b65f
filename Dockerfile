FROM python:3.15-slim

RUN useradd --create-home paradigmata && install -d -o paradigmata /data
USER paradigmata
WORKDIR /home/paradigmata
# Kernels are compiled into the image, so they must suit whichever processor runs it.
ENV PATH=/home/paradigmata/venv/bin:$PATH PARADIGMATA_HOME=/data NUMBA_CPU_NAME=generic

COPY --chown=paradigmata . source
RUN python -m venv venv \
    && pip install --no-cache-dir "./source[postgres]" \
    && python -c "from paradigmata.workspace.admin.warmup import warm_up; warm_up()"

VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["paradigmata"]
CMD ["serve", "--host", "0.0.0.0", "--workers", "2"]
