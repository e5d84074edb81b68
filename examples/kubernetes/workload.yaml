# Two pods, of which one runs the job while the other waits. For a job of your own, build an image
# FROM the one of Caucus, and put its command after the `--`.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: reports
  template:
    metadata:
      labels:
        app.kubernetes.io/name: reports
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pod's own init process then reaps what a job leaves behind.
      shareProcessNamespace: true
      securityContext:
        runAsNonRoot: true
        fsGroup: 7400
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: reports
          image: caucus
          args:
            - lock
            - reports
            - --
            - sh
            - -c
            - while echo "Reporting under fence $CAUCUS_FENCE"; do sleep 10; done
          env:
            - name: CAUCUS_ENDPOINTS
              value: caucus-0.caucus:7400,caucus-1.caucus:7400,caucus-2.caucus:7400
          resources:
            requests: { cpu: 100m, memory: 256Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: credentials, mountPath: /credentials, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: credentials
          secret: { secretName: caucus-applications, defaultMode: 0440 }
        - name: tmp
          emptyDir: {}
