"""What gateways and workers share: job state, the queue, storage, live channels and logs."""
