# From the unpacked package: docker build --file hosting/Dockerfile --tag triplet .
FROM nginx:stable-alpine
COPY hosting/nginx.conf /etc/nginx/conf.d/default.conf
COPY site /srv/triplet
EXPOSE 8080
