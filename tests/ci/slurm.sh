#!/usr/bin/env bash
# slurm.sh COMMAND...
# Runs the command beside a Slurm of one node. It lives in namespaces of its own, where loopback is
# the only network, and where every process ends with this script.
set -euo pipefail
if [[ $$ != 1 ]]; then
    as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    exec unshare "${as_root[@]}" --net --uts --pid --mount-proc --kill-child "$0" "$@"
fi
PATH=$PATH:/usr/sbin:/sbin
hostname localhost
ip link set lo up
# With 127.0.0.1 alone, getaddrinfo() holds that there is no IPv4.
ip address add 127.0.0.2/8 dev lo

home=$(mktemp -d)
trap 'status=$?; ((status == 0)) || tail -n 20 "$home"/*.log >&2; rm -rf "$home"' EXIT
chmod 755 "$home"
export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=localhost Default=YES
CONF
mungekey --keyfile "$home/munge.key"
munged --key-file "$home/munge.key" --socket "$home/munge.socket" --pid-file "$home/munge.pid" \
    --seed-file "$home/munge.seed" --log-file "$home/munge.log"
slurmctld
slurmd
"$@"
