function spmdSend(value, destination, tag)
    % SPMDSEND  Send a value to other ranks.
    %   SPMDSEND(A, DESTINATION) sends A to each rank in DESTINATION, which may include this one.
    %   SPMDSEND(A, DESTINATION, TAG) marks it with a whole number from 0, which is the default.
    %
    %   A may be a full or sparse array of any size, text, a cell array, a struct, a containers.Map or a
    %   function handle. gpuArrays arrive as gpuArrays. The call may wait until the destination is in an spmd
    %   function, but never for the matching spmdReceive. One rank's messages to another keep their order.
    %   A rank that exits without having received a message says so.
    %
    %   Example:
    %     spmdSend(gpuArray(1:3), mod(spmdIndex(), spmdSize()) + 1);
    %     x = spmdReceive();
    %
    %   See also spmdReceive, spmdSendReceive, spmdBroadcast.
    if nargin < 3
        tag = 0;
        if nargin < 2
            narginchk(2, 3);
        end
    end
    gpulab_call('spmd_send', 'spmdSend', gpulab_parcel('spmdSend', value), destination, tag);
end
