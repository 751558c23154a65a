# The lab's tools and makegrade, installed by the script that sets up the autograder.
FROM @IMAGE@
ENV LANG=C.UTF-8

RUN apt-get update && DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends ca-certificates git unzip
COPY setup.zip /opt/lab/
RUN cd /opt/lab && unzip -q setup.zip -d source && AUTOGRADER_ROOT=/opt/lab sh source/setup.sh && \
    ln -s /opt/lab/source/makegrade/build/bin/* /usr/local/bin

RUN useradd --create-home --non-unique --uid 1000 --shell /bin/bash student
USER student
