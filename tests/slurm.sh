#!/usr/bin/env bash
# Runs a tuning study on a real one-node Slurm, cancels a task and submits again: tests/slurm.sh [PATH_OF_METAHILL]
# It needs root. The daemons live in a network namespace of their own, on loopback, with a private munge socket.
set -euo pipefail
metahill=$(realpath "${1:-$(dirname "$0")/../build/release/bin/metahill}")
if [[ -z ${METAHILL_IN_NAMESPACE:-} ]]; then
  script=$(realpath "$0")
  source "$(dirname "$0")/../scripts/setup.bash"
  install_packages slurmctld slurmd slurm-client munge iproute2
  METAHILL_IN_NAMESPACE=1 exec unshare -n "$script" "$metahill"
fi

ip link set lo up
ip address add 127.0.0.2/8 dev lo
work=$(mktemp -d)
daemons=()
trap 'kill "${daemons[@]}"; wait; rm -rf "$work"' EXIT
cd "$work"
mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES State=UP
END

await() {
  for _ in {1..1200}; do
    if "$@"; then return; fi
    sleep 0.1
  done
  echo "Gave up waiting for: $*" >&2
  tail ./*.log >&2
  return 1
}
node_is_idle() { [[ $(sinfo -h -o %t 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue -h) ]]; }

(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --force --key-file=munge.key "--socket=$work/munge.socket" "--pid-file=$work/munge.pid" \
  "--seed-file=$work/munge.seed" >munge.log 2>&1 &
daemons+=($!)
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D >slurmd.log 2>&1 &
daemons+=($!)
await node_is_idle

cat >study.yaml <<END
seeds: 2400
episodes: 300
environments: [trunk]
learners: [random, {type: hebb, noise: {tune: [0.2, 0.5]}}]
END
array=$("$metahill" submit study.yaml --shards 3 --out "on cluster" -- --time=10 | sed -n 's/^Array job: //p')
await test -s "on cluster.3-shards/2/results.db"
scancel "${array}_2"
await queue_is_empty
grep "unfinished\|holds no" "on cluster.3-shards/merge.log"

"$metahill" submit study.yaml --shards 3 --out "on cluster" -- --time=10
await queue_is_empty
grep "0 runs computed" "on cluster.3-shards/1.log"
test -s "on cluster/report.html"
"$metahill" run study.yaml --out alone --no-report >/dev/null
for table in episodes summary tuning; do
  cmp <("$metahill" export "on cluster" --table $table) <("$metahill" export alone --table $table)
done
echo "The cluster's results are those of one process."
